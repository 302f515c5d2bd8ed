// A style sheet is imported only so that the bundler takes it in.
declare module "*.css";
