'use client';

export { Canvas, type CanvasProps } from './dom/canvas.js';
export { createRoot } from './dom/create-root.js';
export { Html } from './react/html/html.js';
export type { HtmlNode, HtmlProps } from './elements/html.js';
export type { PictureOptions } from './runtime/export.js';
export type { BlobOptions, Root } from './react/root.js';
export type { Fit, RootOptions } from './runtime/options.js';
export type { Size, Stats } from './runtime/stage.js';
export type { DrawItem } from './render/draw-list.js';

export { Mask } from './react/mask.js';
export { Particles } from './elements/particles/particles.js';
export { Effect, type EffectNode, type EffectProps } from './elements/effect.js';
export { PostProcess, type PostProcessNode, type PostProcessProps } from './elements/post-process.js';
export type { Filter, StockFilter } from './elements/filters/filter.js';
export { blur } from './elements/filters/blur.js';
export { displace, type DisplaceOptions } from './elements/filters/displace.js';
export { dropShadow } from './elements/filters/drop-shadow.js';
export { glow, type Glow } from './elements/filters/glow.js';
export { lut } from './elements/filters/lut.js';
export { outline, type OutlineOptions } from './elements/filters/outline.js';
export { pixelate } from './elements/filters/pixelate.js';
export { vignette, type VignetteOptions } from './elements/filters/vignette.js';
export type { MaskNode, MaskProps } from './elements/mask.js';
export { createShader, type Shader } from './elements/shader/shader.js';
export type { UniformDefault, Uniforms } from './elements/shader/uniforms.js';
export { brightness, contrast, greyscale, hue, saturation, type ColorMatrix } from './math/color-matrix.js';
export { Camera, type CameraNode, type CameraProps } from './elements/camera.js';
export { Clock } from './react/clock.js';
export type { ClockNode, ClockProps } from './elements/clock.js';
export { Fade, type FadeNode, type FadeProps } from './elements/fade.js';
export { Group, Layer, type GroupNode, type GroupProps, type LayerNode, type LayerProps } from './elements/group.js';
export { Light, type LightNode, type LightProps } from './elements/light/light.js';
export type { FogOptions } from './scene/fog.js';
export { Model, type ModelNode, type ModelProps } from './elements/model/model.js';
export type { EmitOverrides, ParticlesNode, ParticlesProps } from './elements/particles/props.js';
export type { Range } from './elements/particles/launch.js';
export {
  Line,
  Polygon,
  type LineNode,
  type LineProps,
  type PolygonNode,
  type PolygonProps,
} from './elements/shapes/polyline.js';
export { Path, type PathNode, type PathProps } from './elements/shapes/path.js';
export type { StrokeCap, StrokeJoin } from './elements/shapes/style.js';
export {
  conicGradient,
  linearGradient,
  radialGradient,
  type ConicGradientOptions,
  type Gradient,
  type LinearGradientOptions,
  type RadialGradientOptions,
  type Stops,
} from './elements/paints/gradient.js';
export type { Paint } from './elements/paints/paint-style.js';
export type { SpriteFit } from './elements/sprite/framing.js';
export type { Shadow } from './elements/paints/shadow.js';
export {
  Circle,
  Rect,
  type CircleNode,
  type CircleProps,
  type RectNode,
  type RectProps,
} from './elements/shapes/round.js';
export {
  AnimatedSprite,
  type AnimatedSpriteNode,
  type AnimatedSpriteProps,
} from './elements/sprite/animated-sprite.js';
export { Sprite, type SpriteNode, type SpriteProps } from './elements/sprite/sprite.js';
export { Mesh, type MeshNode, type MeshProps } from './elements/mesh/mesh.js';
export { Rope, type RopeNode, type RopeProps } from './elements/mesh/rope.js';
export { TileMap, type TileMapNode, type TileMapProps } from './elements/tile-map/tile-map.js';
export { RenderTexture, useRenderTexture } from './react/render-texture.js';
export type { RenderTextureNode, RenderTextureProps } from './elements/render-texture.js';
export type { RenderTextureOptions } from './assets/render-texture.js';
export type { Columns } from './elements/swarm/columns.js';
export { Swarm, type SwarmNode, type SwarmProps } from './elements/swarm/swarm.js';
export { Text } from './elements/text/text.js';
export type { TextNode, TextProps } from './elements/text/text-props.js';
export type { GlyphBox } from './elements/text/glyph-boxes.js';
export { measureText, type MeasureTextStyle, type TextMeasure } from './elements/text/measure.js';
export { Translucent, type TranslucentNode, type TranslucentProps } from './elements/translucent.js';
export type { CommonProps, Priority, Register, SceneNode } from './elements/common.js';
export type { InputProps, SceneEvent, SceneKeyEvent, ScenePointerEvent, SceneWheelEvent } from './elements/input.js';
export type { HitShape } from './scene/input-values.js';
export type { Points } from './math/path.js';
export type { Anchor } from './elements/quad-node.js';
export type { PaintProps } from './elements/paint.js';

export { useFrame, useRoot, useSize, type FrameOptions } from './react/hooks.js';
export type { FrameCallback } from './runtime/callbacks.js';
export { useAtlas } from './react/use-atlas.js';
export { useFont } from './react/use-font.js';
export { useModel } from './react/use-model.js';
export { useProgress, type Progress } from './react/use-progress.js';
export { useTileMap } from './react/use-tile-map.js';
export { useTexture } from './react/use-texture.js';

export type { Animation, Atlas } from './assets/atlas.js';
export type { Font } from './assets/font.js';
export { loadAtlas, type AtlasOptions } from './assets/load-atlas.js';
export { loadFont, type FontOptions } from './assets/load-font.js';
export type { PixelData, TextureSource } from './assets/bitmap.js';
export { createGeometry, type Geometry, type GeometryOptions } from './assets/geometry.js';
export { unload } from './assets/library.js';
export { loadModel } from './assets/load-model.js';
export { loadTileMap, type TileMapOptions } from './assets/load-tile-map.js';
export { createTileMap, type CreateTileMapOptions } from './assets/maps/create.js';
export type { TileMapAsset } from './assets/maps/tile-map.js';
export type { Cell, Flips, MapLayer, MapObject, Properties, TileHit, TileInfo } from './assets/maps/types.js';
export type { Clip, ModelAsset, Vector } from './assets/model.js';
export { box, plane, sphere } from './assets/solids.js';
export { loadTexture } from './assets/load-texture.js';
export { createTexture, type Texture, type TextureOptions } from './assets/texture.js';

export { View, type ViewCamera, type ViewNode, type ViewProps } from './elements/view.js';
export type { Bounds, BoundsOptions } from './math/box.js';
export type { Color } from './math/color.js';
export type { Point } from './math/matrix.js';
export type { Blend, Pass } from './frame/blend-modes.js';
export { defaultPriorities, type PriorityOptions, type Sort } from './scene/priorities.js';
