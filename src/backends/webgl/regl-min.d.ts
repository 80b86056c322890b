/** The build that regl publishes minified and without its checks, which refuse mipmaps and repeat on sizes that WebGL2 allows. */
declare module 'regl/dist/regl.min.js' {
  export { default } from 'regl';
}
