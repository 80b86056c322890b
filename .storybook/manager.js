import { CURRENT_STORY_WAS_SET } from 'storybook/internal/core-events';
import { addons } from 'storybook/manager-api';

// Beside the scene, the controls leave it the window's whole height.
addons.setConfig({ panelPosition: 'right', rightPanelWidth: 400 });

// An app wants the width too, so the panel starts closed there.
addons.register('multiplane/room-for-apps', (api) => {
  let inApp;
  api.on(CURRENT_STORY_WAS_SET, ({ storyId }) => {
    if (inApp !== storyId.startsWith('apps-')) api.togglePanel(!(inApp = storyId.startsWith('apps-')));
  });
});
