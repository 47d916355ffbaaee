/* Splits a function file into its lines. */
#pragma once

#include "sandbox/datapack/packs.h"
#include "sandbox/datapack/resources.h"

/* Errors name the file and the line. */
struct function_text *mcfunction_read(const struct resource *file, const char *id, GError **error);
void mcfunction_free(struct function_text *function);
