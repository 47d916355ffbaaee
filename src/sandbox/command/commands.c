#include "sandbox/command/commands.h"

#define TABLE(name) extern const struct form name##_forms[];
#define KIND(name) extern const struct arg_type name##_kind;
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)

const struct form *const command_tables[] = {
#define TABLE(name) name##_forms,
#define KIND(name)
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)
	NULL,
};

const struct arg_type *const argument_types[] = {
#define TABLE(name)
#define KIND(name) &name##_kind,
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)
	NULL,
};
