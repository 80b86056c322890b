import type { Bitmap } from './bitmap.js';

/** Updates a bitmap, unless the video is between frames, as when it seeks or loops. Its last frame then stays. */
function showFrame(bitmap: Bitmap, video: HTMLVideoElement): void {
  if (video.readyState < video.HAVE_CURRENT_DATA) return;
  bitmap.error = undefined;
  bitmap.update();
}

/** Keeps a bitmap true to a video that loads, seeks, stops, changes its size or fails. */
export function followVideo(bitmap: Bitmap, video: HTMLVideoElement): void {
  function checkError(): void {
    if (!video.error) return;
    bitmap.error = bitmap.unreadable(video.error.message || 'it is damaged, or not a video');
    bitmap.update();
  }
  for (const type of ['loadeddata', 'seeked', 'pause', 'resize']) {
    video.addEventListener(type, () => showFrame(bitmap, video));
  }
  bitmap.play = () => followPlayback(bitmap, video);
  video.addEventListener('error', checkError);
  checkError();
}

/** Updates a bitmap for each frame that its video plays, until the function that it returns is called. */
function followPlayback(bitmap: Bitmap, video: HTMLVideoElement): () => void {
  // Before Safari 15.4 and Firefox 132, a video does not announce its frames.
  const announces = typeof video.requestVideoFrameCallback === 'function';
  let request: number | undefined;

  function ask(): void {
    if (video.paused || video.ended) return;
    request ??= announces ? video.requestVideoFrameCallback(onFrame) : requestAnimationFrame(onFrame);
  }

  function onFrame(): void {
    request = undefined;
    ask();
    showFrame(bitmap, video);
  }

  video.addEventListener('playing', ask);
  ask();
  return () => {
    video.removeEventListener('playing', ask);
    if (request === undefined) return;
    if (announces) video.cancelVideoFrameCallback(request);
    else cancelAnimationFrame(request);
  };
}
