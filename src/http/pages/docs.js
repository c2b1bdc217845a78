// Starts Swagger UI, which would otherwise send the document to an outside validator.

/** @type {(options: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");

const FORM = "multipart/form-data";

/**
 * Fills in a form from the JSON example. A page cannot fill in a file field, so this sends those
 * parts unseen, until the reader chooses a file.
 * @param {unknown} Original
 * @param {{React: any}} system
 * @returns {(props: any) => unknown}
 */
const withFormExample =
  (Original, { React }) =>
  (props) => {
    const content = props.requestBody.get("content");
    const example =
      props.contentType === FORM ? content.getIn(["application/json", "example"]).toJS() : {};
    const parts = Object.entries(example).map(([name, value]) => {
      const isFile = content.getIn([FORM, "schema", "properties", name, "format"]) === "binary";
      return { name, isFile, text: typeof value === "string" ? value : JSON.stringify(value) };
    });
    const files = parts.filter(({ isFile }) => isFile);
    const [isOwn, setOwn] = React.useState(false);
    React.useEffect(() => {
      setOwn(false);
      if (props.isExecute)
        for (const { name, isFile, text } of parts)
          props.onChange(isFile ? new File([text], name) : text, [name]);
    }, [props.isExecute, props.contentType]);

    /** @type {(value: unknown, path?: string[]) => void} */
    const onChange = (value, path) => {
      if (value instanceof File && !isOwn) {
        setOwn(true);
        for (const { name } of parts) props.onChange("", [name]);
      }
      props.onChange(value, path);
    };
    const shown = [
      "Until you choose a file, the form sends these:",
      ...files.map(({ name, text }) => `${name} = ${JSON.stringify(text)}`),
    ];
    const notice =
      files.length > 0 &&
      !isOwn &&
      React.createElement(
        "pre",
        { className: "example microlight form-example" },
        shown.join("\n"),
      );
    return React.createElement(
      "div",
      null,
      React.createElement(Original, { ...props, onChange, key: props.contentType }),
      notice,
    );
  };

/**
 * Swagger UI would carry one media type's body over to the next, in which it means nothing.
 * @type {(original: (change: object) => unknown, system: any) => (change: {pathMethod: string[]}) => unknown}
 */
const setRequestContentType = (original, system) => (change) => {
  system.oas3Actions.setRequestBodyValue({ value: undefined, pathMethod: change.pathMethod });
  return original(change);
};

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);
const plugin = {
  wrapComponents: { RequestBody: withFormExample },
  // So a field that is left empty is not sent.
  components: { ParameterIncludeEmpty: () => null },
  statePlugins: { oas3: { wrapActions: { setRequestContentType } } },
};
start({
  url: "openapi.yaml",
  dom_id: "#reference",
  validatorUrl: null,
  deepLinking: true,
  plugins: [plugin],
});
