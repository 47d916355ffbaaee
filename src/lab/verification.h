/* A check, in the shape of the Python daemon's `verification`. */
#pragma once

#include "base/json.h"
#include "restore/check.h"

json_object *verification_new(const struct check *check);
