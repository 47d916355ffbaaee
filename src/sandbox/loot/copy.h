/* The item functions that copy from an entity, a block or a storage. */
#pragma once

#include "sandbox/loot/set.h"

item_function copy_custom_data, copy_state, copy_name, copy_components, fill_player_head;
