#include "sandbox/command/commands.h"

#define TABLE(name) extern const struct form name##_forms[];
#define ARG_TYPE(name) extern const struct arg_type name##_arg_type;
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)

const struct form *const command_tables[] = {
#define TABLE(name) name##_forms,
#define ARG_TYPE(name)
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)
	NULL,
};

const struct arg_type *const argument_types[] = {
#define TABLE(name)
#define ARG_TYPE(name) &name##_arg_type,
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)
	NULL,
};
