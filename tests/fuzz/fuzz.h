/* What the libFuzzer targets share. A property that does not hold aborts, as a crash would. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* For g_free: the input as terminated text. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
	return g_strndup(size ? (const char *)data : "", size);
}
