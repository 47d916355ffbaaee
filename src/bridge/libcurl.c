/*
 * libcurl brings some thirty libraries with it, so it is loaded only to reach a bridge. Linked in
 * the usual way, it makes starting the program take twice the CPU time.
 */
#include "bridge/libcurl.h"

#include <dlfcn.h>

#include "base/error.h"

struct loaded {
	struct libcurl functions;
	char *problem; /* NULL if all went well */
};

static bool find_functions(void *library, struct libcurl *functions)
{
#define FIND(name) &&(functions->name = dlsym(library, "curl_" #name))
	return library LIBCURL_FUNCTIONS(FIND);
#undef FIND
}

static void *load(void *unused G_GNUC_UNUSED)
{
	struct loaded *loaded = g_new0(struct loaded, 1);
	void *library = dlopen("libcurl.so.4", RTLD_LAZY);

	/* Debian gives its build with GnuTLS another name. */
	if (!library)
		library = dlopen("libcurl-gnutls.so.4", RTLD_LAZY);
	if (!find_functions(library, &loaded->functions))
		loaded->problem = g_strdup(dlerror());
	else if (loaded->functions.global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
		loaded->problem = g_strdup("it failed to start");
	return loaded;
}

const struct libcurl *libcurl_get(GError **error)
{
	static GOnce once = G_ONCE_INIT;
	const struct loaded *loaded = g_once(&once, load, NULL);

	if (!loaded->problem)
		return &loaded->functions;
	fail(error, ERROR_NO_BRIDGE, "cannot load libcurl (7.66 or later): %s", loaded->problem);
	return NULL;
}
