/* The game versions that a sandbox can stand for. */
#pragma once

#include "nbt/snbt.h"

#define VERSION_DEFAULT "26.2"

struct version {
	const char *name;
	int pack_major, pack_minor;
	enum snbt_grammar grammar;
};

/* For an unknown name, this returns NULL with an ERROR_VERSION that lists the known ones. */
const struct version *version_find(const char *name, GError **error);

bool version_at_least(const struct version *version, const char *name);
