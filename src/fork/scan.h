/*
 * The quick way through an ordinary record line. It never calls a line bad: what it does not take
 * goes to line_parse, and what it takes, it reads exactly as line_parse would.
 */
#pragma once

#include "base/escape.h"
#include "fork/line.h"

/*
 * The spans point into the line, and there is nothing to clear. `nbt` is left escaped, for
 * escape_decode. False for anything but a JSON object, and for one with an escape in a key, `uuid`,
 * `type` or `vehicle`, a lone surrogate, an outsize number or deep nesting.
 */
bool scan_line(struct span line, struct line_fields *fields, enum simd simd);
