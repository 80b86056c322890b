/** The build that regl publishes without its checks, which refuse mipmaps and repeat on sizes that WebGL2 allows. */
declare module 'regl/dist/regl.unchecked.js' {
  export { default } from 'regl';
}
