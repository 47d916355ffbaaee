/* These let a variable release its struct when it goes out of scope. */
#pragma once

#include <glib.h>

/* After DEFINE_AUTOPTR(fork, fork_unref), g_autoptr(fork_t) declares a pointer to a struct fork. */
#define DEFINE_AUTOPTR(tag, release) \
	typedef struct tag tag##_t; \
	G_DEFINE_AUTOPTR_CLEANUP_FUNC(tag##_t, release)

/* This is the same for a struct that is held by value, as in g_auto(chunk_t). */
#define DEFINE_AUTO(tag, clear) \
	typedef struct tag tag##_t; \
	G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tag##_t, clear)
