import js from "@eslint/js";

/** One statement does one thing, and a loop is a loop. */
const PACKED = [
  {
    selector: "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
    message: "Give each value its own declaration.",
  },
  {
    selector: "AssignmentExpression[left.type='ArrayPattern']",
    message: "Give each value its own assignment.",
  },
  {
    selector:
      ":not(ExpressionStatement, ForStatement) > :matches(AssignmentExpression, UpdateExpression)",
    message: "Make the change a statement of its own.",
  },
  {
    selector: "CallExpression[callee.property.name='forEach']",
    message: "Write a loop.",
  },
  {
    selector:
      "ExpressionStatement > CallExpression[callee.property.name=/^(map|flatMap|filter|reduce)$/]",
    message: "Write a loop.",
  },
];

export default [
  js.configs.recommended,
  {
    rules: {
      // The type checker finds undefined names, and knows the browser's.
      "no-undef": "off",
      complexity: ["error", 15],
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "max-lines-per-function": ["error", 60],
      "no-implicit-coercion": "error",
      "no-nested-ternary": "error",
      "no-param-reassign": "error",
      "no-restricted-syntax": ["error", ...PACKED],
      "no-sequences": "error",
      "no-unused-expressions": "error",
      "no-void": "error",
      "one-var": ["error", "never"],
      "prefer-const": "error",
    },
  },
  // These are written as contestants write.
  { files: ["tests/right/**"], rules: { complexity: "off" } },
];
