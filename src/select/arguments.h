/* Private to this folder: what goes between a selector's brackets. */
#pragma once

#include "select/parser.h"

/* Reads from just after the opening bracket to just after the closing one. */
bool arguments_read(struct parser *parser, GError **error);

const char *arguments_name(enum selector_key key);
