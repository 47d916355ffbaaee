/* Whether an event meets a criterion's conditions. */
#pragma once

#include "command/definition.h"
#include "command/predicate.h"

enum verdict criterion_test(struct trial *trial, const struct criterion *criterion);
