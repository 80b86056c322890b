// Draws the art of the role-playing game, and writes its rooms. Run it from the project's root.
import './font.js';
import './rooms.js';
import './sprites.js';
