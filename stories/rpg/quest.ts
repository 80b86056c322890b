// The story, as one state and the function that moves it on. Nothing here draws.

export const ITEMS: Record<string, { title: string; about: string }> = {
  oil: { title: 'Lamp oil', about: 'Enough for one small lantern, for one long night.' },
  key: { title: 'Brass key', about: 'Cold as a stone. It fits a chest in the cottage.' },
  pendant: { title: 'Moon pendant', about: 'It glows a little when someone is on the way home.' },
  mushroom: { title: 'Red cap', about: 'It grew behind an oak. Better admired than eaten.' },
  apple: { title: 'Apple', about: 'It lay under a maple, which nobody can explain.' },
};

export interface Talk {
  readonly speaker: string;
  /** Words between asterisks are gold. */
  readonly lines: readonly string[];
  readonly gives?: string;
  readonly takes?: string;
}

export interface Quest {
  /** The name of a map, and that of the arrival in it. */
  readonly room: string;
  readonly from: string;
  /** What the hero carries, and all that the hero has ever had. */
  readonly bag: readonly string[];
  readonly found: readonly string[];
  /** What is still to be said. */
  readonly talk: Talk | null;
  readonly bagOpen: boolean;
}

export const NEW_QUEST: Quest = { room: 'village', from: 'start', bag: [], found: [], talk: null, bagOpen: false };

/** What each mark on a map says, by its name. */
const TALKS: Record<string, (quest: Quest) => Talk> = {
  maren: ({ found }) =>
    found.includes('oil')
      ? {
          speaker: 'Maren',
          lines: [
            found.includes('pendant')
              ? 'So that is where it went. Keep it, dear.'
              : 'Follow the path *south*, and then *east*.',
          ],
        }
      : {
          speaker: 'Maren',
          lines: [
            'There you are! The *ghost* by the graves has let its lantern go out, and it cannot find its way to bed.',
            'Take it this *lamp oil*, would you? My knees are done for today.',
          ],
          gives: 'oil',
        },
  odo: () => ({
    speaker: 'Odo',
    lines: ['Nine years at this pond, and not one fish.', 'I did see a *mushroom* once. It was behind an oak.'],
  }),
  ghost: ({ bag, found }) =>
    bag.includes('oil')
      ? {
          speaker: 'The ghost',
          lines: ['Light! Oh, I had forgotten my own feet.', 'Have this *key*. I borrowed it sixty years ago.'],
          takes: 'oil',
          gives: 'key',
        }
      : {
          speaker: 'The ghost',
          lines: [found.includes('key') ? 'Good night, small warm person.' : 'Sooo dark. Has anyone any *oil*?'],
        },
  chest: ({ bag, found }) =>
    bag.includes('key')
      ? {
          speaker: 'A chest',
          lines: ['The key turns. Under the winter socks lies a *moon pendant*.'],
          takes: 'key',
          gives: 'pendant',
        }
      : { speaker: 'A chest', lines: [found.includes('pendant') ? 'Only socks are left.' : 'It is locked.'] },
};

function talkOf(name: string, quest: Quest): Talk {
  const item = ITEMS[name];
  if (item) return { speaker: 'Found', lines: [`*${item.title}* goes into your bag.`], gives: name };
  return TALKS[name]?.(quest) ?? { speaker: name, lines: ['...'] };
}

export type Deed =
  { kind: 'meet'; name: string } | { kind: 'enter'; room: string } | { kind: 'read' } | { kind: 'bag' };

export function advanceQuest(quest: Quest, deed: Deed): Quest {
  if (deed.kind === 'meet') return { ...quest, talk: talkOf(deed.name, quest) };
  if (deed.kind === 'enter') return { ...quest, room: deed.room, from: quest.room };
  if (deed.kind === 'bag') return quest.talk ? quest : { ...quest, bagOpen: !quest.bagOpen };
  if (!quest.talk) return quest;
  const { lines, gives, takes } = quest.talk;
  if (lines.length > 1) return { ...quest, talk: { ...quest.talk, lines: lines.slice(1) } };
  const gifts = gives ? [gives] : [];
  return {
    ...quest,
    talk: null,
    bag: [...quest.bag.filter((item) => item !== takes), ...gifts],
    found: [...quest.found, ...gifts],
  };
}
