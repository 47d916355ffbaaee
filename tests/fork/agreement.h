/* The scanner held against json-c. It needs no Criterion, so that a fuzzer can link it too. */
#pragma once

#include "fork/scan.h"

/*
 * For any bytes: NULL if every path of the scanner leaves the line alone, or every path reads what
 * json-c reads. Otherwise the name of what differs.
 */
const char *scan_disagreement(struct span line);
