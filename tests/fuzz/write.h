/* Files for the targets whose parsers take a path. */
#pragma once

#include <string.h>

#include "tests/fuzz/fuzz.h"

/* Writes a file under the working folder, which run.py makes anew for each fuzzer. */
static inline void fuzz_write(const char *path, const void *data, size_t size)
{
	g_autofree char *parent = g_path_get_dirname(path);

	g_assert_true(g_mkdir_with_parents(parent, 0700) == 0);
	g_assert_true(g_file_set_contents_full(path, size ? data : "", (gssize)size,
					       G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static inline void fuzz_write_text(const char *path, const char *text)
{
	fuzz_write(path, text, strlen(text));
}
