/*
 * Reads an ordinary record line without json-c, with exactly the result of line_parse. It never
 * decides that a line is bad: a line that it cannot read goes to line_parse.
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
