/* Finds the manifests that a path stands for. */
#pragma once

#include "base/error.h"

/* Lists a file, or the *.dps.json under a folder, sorted, to unref. Finding none is an error. */
GPtrArray *manifest_find(const char *path, GError **error);
