/* A server's folder, which is one with a server.properties. */
#pragma once

#include "base/error.h"

/* For the caller to free: the folder of the server's save. NULL if `dir` is no server's folder. */
char *server_level_name(const char *dir);
