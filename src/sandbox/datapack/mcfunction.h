/* Cuts a .mcfunction file into the lines that hold its commands. Private to this folder. */
#pragma once

#include "sandbox/datapack/packs.h"
#include "sandbox/datapack/resources.h"

/* The result borrows `id`, and the caller frees it. An error names the file and the line. */
struct function_text *mcfunction_read(const struct resource *file, const char *id, GError **error);
void mcfunction_free(struct function_text *function);
