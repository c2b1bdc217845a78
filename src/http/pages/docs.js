// Starts Swagger UI, which would otherwise send the document to an outside validator.

/** @type {(options: object) => void} */
const start = Reflect.get(window, "SwaggerUIBundle");

/**
 * Swagger UI ignores a form's example, as a page cannot fill in a file field. This sends the
 * example's parts as files, until the reader chooses a file.
 * @param {unknown} Original
 * @param {{React: any}} system
 * @returns {(props: any) => unknown}
 */
const withFormExample = (Original, { React }) => (props) => {
  const example = props.contentType === "multipart/form-data" && props.requestBody.getIn(["content", props.contentType, "example"]);
  /** @type {[string, string][]} */
  const parts = example ? Object.entries(example.toJS()) : [];
  const [isOwn, setOwn] = React.useState(false);
  React.useEffect(() => {
    setOwn(false);
    if (props.isExecute) for (const [name, text] of parts) props.onChange(new File([text], name), [name]);
  }, [props.isExecute, props.contentType]);

  /** @type {(value: unknown, path?: string[]) => void} */
  const onChange = (value, path) => {
    if (value instanceof File && !isOwn) {
      setOwn(true);
      for (const [name] of parts) props.onChange("", [name]);
    }
    props.onChange(value, path);
  };
  const shown = ["Until you choose a file, the form sends these:", ...parts.map(([name, text]) => `${name} = ${JSON.stringify(text)}`)];
  const notice = example && !isOwn && React.createElement("pre", { className: "example microlight form-example" }, shown.join("\n"));
  return React.createElement("div", null, React.createElement(Original, { ...props, onChange }), notice);
};

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);
const plugins = [{ wrapComponents: { RequestBody: withFormExample } }];
start({ url: "openapi.yaml", dom_id: "#reference", validatorUrl: null, deepLinking: true, plugins });
