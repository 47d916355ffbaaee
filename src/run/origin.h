/* Tells what sort of difference a comparison has found. */
#pragma once

#include "run/divergence.h"

/* ORIGIN_NONE if no entity differs. It fails if a file has changed. */
bool origin_classify(const struct comparison *comparison, enum origin_kind *kind, GError **error);
