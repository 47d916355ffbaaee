/* A temporary folder for the running test, which is a process of its own, and files in it. */
#pragma once

#include <criterion/criterion.h>
#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A suite whose tests each run inside a new, empty folder. */
#define SCRATCH_SUITE(name) \
	TestSuite(name, .init = scratch_enter, .fini = scratch_leave, .timeout = 120)

void scratch_enter(void);
void scratch_leave(void);

/*
 * Caps the memory and the processor time of this test, and of each program that it runs. Sanitizers
 * reserve terabytes, so under them only the time is capped.
 */
void scratch_cap(size_t megabytes);

/* Creates the folders on the way. It overwrites in place, as the mod does. */
void scratch_write(const char *path, const char *text);
char *scratch_read(const char *path);

#define assert_contains(text, part) \
	cr_assert(strstr(text, part), "no \"%s\" in:\n%s", (part), (text))
#define assert_lacks(text, part) \
	cr_assert(!strstr(text, part), "unwanted \"%s\" in:\n%s", (part), (text))
