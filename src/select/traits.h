/* What a selector reads from an entity's NBT. */
#pragma once

#include "nbt/nbt.h"

/* A NULL tag means any. */
bool traits_has_tag(const struct nbt *entity, const char *tag);

/* Whether CustomName reads as `name`: be it plain, JSON text or a text component. */
bool traits_has_name(const struct nbt *entity, const char *name);

/* CustomName as plain text, for the caller to free; NULL if there is none. */
char *traits_name(const struct nbt *entity);

/* False if Rotation is not two numbers. */
bool traits_rotation(const struct nbt *entity, double *yaw, double *pitch);
