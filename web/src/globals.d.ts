// The bundler defines this.
declare const IS_STATIC_SITE: boolean;
