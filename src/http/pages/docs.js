// Starts Swagger UI, and has it send a route's example as a form too.
//
// A page cannot fill in a file field. So the example is added as the form is sent, and no state of
// it is kept that Reset or a reopened route could spoil.

/** @typedef {{name: string, text: string, isFile: boolean}} Part */

const FORM = "multipart/form-data";

/** The JSON example, as the parts of a form. @type {(requestBody: any) => Part[]} */
function exampleParts(requestBody) {
  const example = requestBody.getIn(["content", "application/json", "example"]).toJS();
  return Object.entries(example).map(([name, value]) => ({
    name,
    text: typeof value === "string" ? value : JSON.stringify(value),
    isFile: isFileField(requestBody, name),
  }));
}

/** @type {(requestBody: any, name: string) => boolean} */
function isFileField(requestBody, name) {
  return requestBody.getIn(["content", FORM, "schema", "properties", name, "format"]) === "binary";
}

/** @type {(request: any) => object} */
function withExample(request) {
  if (request.requestContentType !== FORM) return request;
  const requestBody = request.operation.get("requestBody");
  // Reset puts the word "string" in each file field.
  const filled = Object.entries(request.requestBody ?? {}).filter(
    ([name, value]) => value instanceof File || !isFileField(requestBody, name),
  );
  const form = Object.fromEntries(filled);
  if (!filled.some(([, value]) => value instanceof File)) {
    for (const { name, text, isFile } of exampleParts(requestBody)) {
      form[name] ??= isFile ? new File([text], name) : text;
    }
  }
  return { ...request, requestBody: form };
}

/** Shows that example under the form. @type {(Original: unknown, system: any) => unknown} */
function showingExample(Original, { React }) {
  /** @param {any} props */
  return function RequestBody(props) {
    const fields = Object.values(props.requestBodyValue?.toJS?.() ?? {});
    const hasFile = fields.some((field) => field?.value instanceof File);
    const wrapper = React.useRef();
    // Reset forgets the files, but leaves their names in the pickers.
    React.useEffect(() => {
      if (hasFile) return;
      for (const picker of wrapper.current.querySelectorAll("[type=file]")) picker.value = "";
    }, [hasFile]);

    const parts = props.contentType === FORM && !hasFile ? exampleParts(props.requestBody) : [];
    const lines = parts.map(({ name, text }) => `${name} = ${JSON.stringify(text)}`);
    const notice = React.createElement(
      "pre",
      { className: "example microlight form-example" },
      ["Until you choose a file, the form sends these for its empty fields:", ...lines].join("\n"),
    );
    const editor = React.createElement(Original, { ...props, key: props.contentType });
    return React.createElement("div", { ref: wrapper }, editor, parts.length > 0 ? notice : null);
  };
}

/** A reopened route would go back to its first media type. @type {(Original: any) => unknown} */
function keepingMediaType(Original) {
  return class extends Original {
    componentDidMount() {
      if (!this.props.value) super.componentDidMount();
    }
  };
}

/**
 * One media type's body would be carried over to the next, in which it means nothing.
 * @type {(original: (change: object) => unknown, system: any) => (change: any) => unknown}
 */
function clearingBody(original, system) {
  return (change) => {
    system.oas3Actions.setRequestBodyValue({ value: undefined, pathMethod: change.pathMethod });
    return original(change);
  };
}

/** @param {any} system */
function formsPlugin(system) {
  const { execute } = system.fn;
  return {
    fn: { execute: (/** @type {object} */ request) => execute(withExample(request)) },
    wrapComponents: { RequestBody: showingExample, contentType: keepingMediaType },
    // So a field that is left empty is not sent.
    components: { ParameterIncludeEmpty: () => null },
    statePlugins: { oas3: { wrapActions: { setRequestContentType: clearingBody } } },
  };
}

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);

const startSwagger = Reflect.get(window, "SwaggerUIBundle");
startSwagger({
  url: "openapi.yaml",
  dom_id: "#reference",
  // By default it sends the document to an outside validator.
  validatorUrl: null,
  deepLinking: true,
  plugins: [formsPlugin],
});
