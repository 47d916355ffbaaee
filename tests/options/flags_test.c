#include <criterion/criterion.h>

#include "options/flags.h"

static struct flags parse(const char *line)
{
	g_auto(GStrv) arguments = g_strsplit(line, " ", 0);
	g_auto(GStrv) operands = NULL;
	struct flags flags;

	operands = flags_parse(&flags, ~(FLAG(LISTEN_PORT) | FLAG(FROM_BLOCK)), arguments, NULL);
	cr_assert(operands, "%s", line);
	return flags;
}

static void assert_arguments(const struct flags *flags, const char *expected)
{
	g_auto(GStrv) arguments = flags_to_arguments(flags, ~(flag_set)0);
	g_autofree char *line = g_strjoinv(" ", arguments);

	cr_assert_str_eq(line, expected);
}

Test(flags, turn_back_into_the_arguments_that_set_them)
{
	struct flags flags = parse("mcfork --lab --ignore Air --tolerance 0.1 --ignore Pos[1]");

	assert_arguments(&flags, "--ignore=Air --ignore=Pos[1] --tolerance=0.1 --lab");
	cr_assert(flags_set(&flags, FLAG_IGNORE, " \"a b\".c  Fire ", NULL));
	cr_assert_str_eq(flags.ignore[0], "\"a b\".c");
	cr_assert(flags_set(&flags, FLAG_TOLERANCE, "", NULL) && flags.tolerance == 0);
	cr_assert(flags_set(&flags, FLAG_LAB, "", NULL) && !flags.lab);
	cr_assert(flags_set(&flags, FLAG_MATCH, "index", NULL) && flags.match_index);
	assert_arguments(&flags, "--ignore=\"a b\".c --ignore=Fire --match=index");
	flags_clear(&flags);
}

Test(flags, a_refused_value_changes_nothing)
{
	struct flags flags = parse("mcfork --api-port 4000 --radius 8 --ignore Air");
	g_autoptr(GError) error = NULL;

	cr_assert_not(flags_set(&flags, FLAG_RADIUS, "-1", NULL));
	cr_assert_not(flags_set(&flags, FLAG_IGNORE, "Fire Items[", NULL));
	cr_assert_not(flags_set(&flags, FLAG_LAB, "on", &error));
	cr_assert_str_eq(error->message, "--lab cannot be combined with --api-port");
	cr_assert(flags.radius == 8 && !flags.lab);
	assert_arguments(&flags, "--ignore=Air --radius=8 --api-port=4000");
	flags_clear(&flags);
}

Test(flags, an_earlier_value_outlives_a_change)
{
	struct flags flags = parse("mcfork --name first --top 9"), copy = flags_copy(&flags);
	const char *second;

	cr_assert(flags_set(&copy, FLAG_NAME, "a second", NULL));
	second = copy.name;
	cr_assert(flags_set(&copy, FLAG_NAME, "", NULL) && !copy.name);
	cr_assert(flags_set(&copy, FLAG_TOP, "", NULL) && copy.top == 5);
	cr_assert_str_eq(second, "a second");
	flags_clear(&copy);
	cr_assert_str_eq(flags.name, "first");
	flags_clear(&flags);
}
