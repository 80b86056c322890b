'use client';

export { Draw, type DrawContext, type DrawNode, type DrawProps } from './draw.js';
