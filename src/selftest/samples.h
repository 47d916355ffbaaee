/* The self-test's forks. They are spelled out, so that they owe nothing to the code under test. */
#pragma once

#include "base/error.h"

#define SAMPLE_UUID(digit) "00000000-0000-0000-0000-00000000000" #digit

/* These are what sha256sum gives for the uuids 1:2:3:4, and for 1:3:2:4. */
#define SAMPLE_HASH "e4234a463ac84cbe"
#define SAMPLE_SWAPPED_HASH "12da64f22e44fc57"

/* Writes base, twin, swapped, moved, retyped, shorn, lying and broken into `dir`. */
bool samples_write(const char *dir, GError **error);
