/* Writes the result of a check in the form of the Python daemon's `verification`. */
#pragma once

#include "base/json.h"
#include "restore/check.h"

json_object *verification_new(const struct check *check);
