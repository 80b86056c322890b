'use client';

export { Flex, type FlexNode, type FlexProps } from './flex.js';
export { Scroll } from './scroll.js';
export type { ScrollNode, ScrollPosition, ScrollProps } from './scroll-node.js';
export type { Length, Sides } from './style.js';
