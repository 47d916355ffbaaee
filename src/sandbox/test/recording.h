/* What is kept while a manifest's steps run. Each part is kept only if the manifest asks for it. */
#pragma once

#include "sandbox/test/command_log.h"
#include "sandbox/test/coverage.h"
#include "sandbox/test/document.h"

struct recording {
	struct command_log *log; /* the sandbox owns it */
	struct nbt *first_state; /* as from snapshot_state, before the first step */
	struct coverage *coverage;
};

/* Call this after the fixtures. Drop the sandbox's observers before recording_clear. */
struct recording recording_start(const struct document *document, struct sandbox *sandbox);
void recording_clear(struct recording *recording);
