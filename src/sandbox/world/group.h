/*
 * A group indexes some of a world's entities by tick order and by position, whatever their
 * dimension. The tick list keeps one group of all entities, and one for each type.
 */
#pragma once

#include <glib.h>

#include "sandbox/world/spatial.h"

struct entity;

struct group {
	GQueue members; /* of struct entity, in tick order */
	/* The rest is private. The tree is built by the first search, and kept true from then on.
	 */
	bool has_tree;
	struct spatial_node *tree;
	guint unplaced; /* members whose position is not finite */
};

/* An entity's place in one group. It is part of the entity. */
struct membership {
	GList link;	     /* its data is the entity */
	struct group *group; /* NULL while it is in none */
	struct spatial_node *leaf;
};

/* Freeing a group leaves its entities alone. */
struct group *group_new(void);
void group_free(struct group *group);

/* The entity goes last. */
void group_join(struct group *group, struct membership *membership, struct entity *entity);
void group_leave(struct membership *membership);
/* Call it after the entity's position has changed. It does nothing outside a group. */
void group_note_move(struct membership *membership);

/*
 * Works like spatial_search, with an entity's hitbox as its extent. It also returns false if some
 * member cannot be searched for.
 */
bool group_search(struct group *group, struct spatial_search *search);
