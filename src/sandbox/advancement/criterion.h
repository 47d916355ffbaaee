/* Whether an event meets a criterion's conditions. */
#pragma once

#include "sandbox/advancement/event.h"
#include "sandbox/datapack/advancement_file.h"
#include "sandbox/predicate/predicate.h"

enum truth criterion_test(struct predicate_context *context, const struct criterion *criterion);
