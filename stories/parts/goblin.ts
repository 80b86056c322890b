export const GOBLIN = 'models/goblin.glb';
export const CLIPS = ['Idle', 'Walk', 'Swing'];
