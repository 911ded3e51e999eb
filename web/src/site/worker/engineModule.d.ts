// The script that Emscripten writes beside engine.wasm.
declare module "dejaboard-engine" {
  interface Options {
    locateFile: (name: string) => string;
    instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void;
  }
  type Engine = import("./engine").Engine;
  type Page = import("./engine").Page;
  export default function create(options: Options): Promise<{ Engine: new (page: Page) => Engine }>;
}
