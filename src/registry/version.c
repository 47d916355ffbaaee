#include "registry/version.h"

#include <stdlib.h>

#define OLD(id, major) \
	{ \
		.name = (id), .pack_major = (major), .grammar = SNBT_LEGACY \
	}
#define NEW(id, major, minor) \
	{ \
		.name = (id), .pack_major = (major), .pack_minor = (minor), .grammar = SNBT_MODERN \
	}

static const struct version versions[] = {
	OLD("1.20.4", 26),     OLD("1.20.5", 41),     OLD("1.20.6", 41),     OLD("1.21", 48),
	OLD("1.21.1", 48),     OLD("1.21.2", 57),     OLD("1.21.3", 57),     OLD("1.21.4", 61),
	NEW("1.21.5", 71, 0),  NEW("1.21.6", 80, 0),  NEW("1.21.7", 81, 0),  NEW("1.21.8", 81, 0),
	NEW("1.21.9", 88, 0),  NEW("1.21.10", 88, 0), NEW("1.21.11", 94, 1), NEW("26.1", 101, 1),
	NEW("26.1.1", 101, 1), NEW("26.1.2", 101, 1), NEW("26.2", 107, 1),
};

const struct version *version_find(const char *name, GError **error)
{
	for (size_t i = 0; i < G_N_ELEMENTS(versions); i++)
		if (g_str_equal(versions[i].name, name))
			return &versions[i];
	fail(error, ERROR_VERSION,
	     "unknown game version '%s'; the releases from %s to %s are known", name,
	     versions[0].name, versions[G_N_ELEMENTS(versions) - 1].name);
	return NULL;
}

static long next_component(const char **text)
{
	char *end;
	long number = strtol(*text, &end, 10);

	*text = *end ? end + 1 : end;
	return number;
}

/* Compares by component, as strcmp does: "1.21.10" is after "1.21.9". */
static int version_compare(const char *a, const char *b)
{
	while (*a || *b) {
		long first = next_component(&a), second = next_component(&b);

		if (first != second)
			return first < second ? -1 : 1;
	}
	return 0;
}

bool version_at_least(const struct version *version, const char *name)
{
	return version_compare(version->name, name) >= 0;
}
