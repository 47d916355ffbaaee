/* The argument type `particle`: an id, and options that are checked but not kept. */
#include <string.h>

#include "base/text.h"
#include "sandbox/command/args/id_check.h"

/* Before 1.20.5 a particle's options were words after its id. */
static int count_option_words(const char *id)
{
	static const struct {
		const char *name;
		int words;
	} particles[] = {{"block", 1},	      {"block_marker", 1},
			 {"dust", 4},	      {"dust_color_transition", 7},
			 {"falling_dust", 1}, {"item", 1},
			 {"sculk_charge", 1}, {"shriek", 1},
			 {"vibration", 4}};

	for (size_t i = 0; i < G_N_ELEMENTS(particles); i++) {
		if (g_str_equal(particles[i].name, text_short_id(id)))
			return particles[i].words;
	}
	return 0;
}

/* Leaves the id in arg->text, and passes over the options. */
static bool particle_read(const char **cursor, const struct version *version, struct arg *arg,
			  GError **error)
{
	size_t length = strcspn(*cursor, " {");
	g_autofree char *name = g_strndup(*cursor, length);

	arg->text = id_parse(name, "particle id", error);
	if (!arg->text)
		return false;
	*cursor += length;
	if (**cursor == '{') {
		g_autoptr(nbt_t) options = snbt_read(cursor, version->grammar, error);

		return options;
	}
	if (version_at_least(version, "1.20.5"))
		return true;
	for (int left = count_option_words(arg->text); left > 0; left--) {
		if (**cursor != ' ')
			return fail(error, ERROR_INPUT, "expected the options of %s", arg->text);
		*cursor = strchrnul(*cursor + 1, ' ');
	}
	return true;
}

static bool particle_check(const struct arg *arg, const struct id_check *check, GError **error)
{
	return id_check(check, REGISTRY_PARTICLE, arg->text, error);
}

const struct arg_type particle_arg_type = {
	.name = "particle", .read = particle_read, .check = particle_check};
