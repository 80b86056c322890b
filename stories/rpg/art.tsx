import { Sprite, Text, useAtlas, useFont, type SpriteProps, type TextProps } from 'multiplane';
import { Flex, type FlexProps } from 'multiplane/layout';

export const GOLD = '#ffd75e';

export const useSprites = () => useAtlas('rpg/sprites.json');

/** A frame of the game's atlas. */
export const Art = ({ frame, ...props }: SpriteProps & { frame: string }) => (
  <Sprite src={useSprites().frame(frame)} {...props} />
);

export const Lettering = (props: TextProps) => <Text font={useFont('rpg/font.json')} {...props} />;

export const Panel = ({ frame = 'panel', ...props }: FlexProps & { frame?: string }) => (
  <Flex src={useSprites().frame(frame)} slice={4} {...props} />
);
