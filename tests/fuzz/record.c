/* The record scanner reads what json-c reads, or leaves the line alone. */
#include "tests/fork/agreement.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_assert_cmpstr(scan_disagreement((struct span){(const char *)data, size}), ==, NULL);
	return 0;
}
