/* The functions of libcurl that a connection needs. Private to this folder. */
#pragma once

#include <curl/curl.h>
#include <glib.h>

#define LIBCURL_FUNCTIONS(X) \
	X(global_init) \
	X(easy_init) \
	X(easy_setopt) \
	X(easy_getinfo) \
	X(easy_send) \
	X(easy_recv) \
	X(easy_strerror) \
	X(easy_cleanup) \
	X(multi_init) \
	X(multi_add_handle) \
	X(multi_perform) X(multi_poll) X(multi_info_read) X(multi_remove_handle) X(multi_cleanup)

/* Each member is the function of the same name with curl_ before it. */
struct libcurl {
#define LIBCURL_MEMBER(name) __typeof__(curl_##name) *(name);
	LIBCURL_FUNCTIONS(LIBCURL_MEMBER)
#undef LIBCURL_MEMBER
};

/* Loads and initialises the library on the first call, from any thread. NULL if that failed. */
const struct libcurl *libcurl_get(GError **error);
