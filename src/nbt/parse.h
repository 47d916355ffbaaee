/* Parses SNBT's compounds, lists, arrays and operations. It is private to this folder. */
#pragma once

#include "nbt/scan.h"

/* Reads the tag at scan->at, which lies inside `depth` compounds and lists. */
struct nbt *parse_tag(struct scan *scan, unsigned depth);
