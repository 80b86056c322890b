/** Every item of a draw list, at any depth, in order. */
export const itemsOf = (list) => list.flatMap((item) => [item, ...itemsOf(item.children ?? [])]);
