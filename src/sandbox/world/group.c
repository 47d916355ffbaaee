#include "sandbox/world/group.h"

#include <math.h>

#include "sandbox/world/entity.h"

struct group *group_new(void)
{
	return g_new0(struct group, 1);
}

void group_free(struct group *group)
{
	spatial_free(group->tree);
	g_free(group);
}

static void add_to_tree(struct membership *membership)
{
	struct group *group = membership->group;
	struct entity *entity = membership->link.data;

	if (!group->has_tree)
		return;
	if (isfinite(entity->pos[0]) && isfinite(entity->pos[1]) && isfinite(entity->pos[2]))
		membership->leaf =
			spatial_add(&group->tree, entity, entity->pos, entity_size_limit(entity));
	else
		group->unplaced++;
}

static void remove_from_tree(struct membership *membership)
{
	struct group *group = membership->group;

	if (membership->leaf)
		spatial_remove(&group->tree, g_steal_pointer(&membership->leaf));
	else if (group->has_tree)
		group->unplaced--;
}

void group_join(struct group *group, struct membership *membership, struct entity *entity)
{
	*membership = (struct membership){.link = {.data = entity}, .group = group};
	g_queue_push_tail_link(&group->members, &membership->link);
	add_to_tree(membership);
}

void group_leave(struct membership *membership)
{
	remove_from_tree(membership);
	g_queue_unlink(&membership->group->members, &membership->link);
	membership->group = NULL;
}

void group_note_move(struct membership *membership)
{
	if (!membership->group)
		return;
	remove_from_tree(membership);
	add_to_tree(membership);
}

bool group_search(struct group *group, struct spatial_search *search)
{
	if (!group->has_tree) {
		group->has_tree = true;
		/* A link is the first field of its membership. */
		for (GList *link = group->members.head; link; link = link->next)
			add_to_tree((struct membership *)link);
	}
	return !group->unplaced && spatial_search(group->tree, search);
}
