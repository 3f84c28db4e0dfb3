// What Python sends. Each lesson's own data is described in the module that draws it.

/** lessons/lesson.py has the same fields. */
export interface Lesson {
  name: string;
  number: number;
  title: string;
  setting: string;
  question: string;
  options: string[];
  answer: number;
  result: string;
  task: string;
  reason: string[];
  link: [string, string];
  data: never;
}

/** What the learners made of one order of the stimuli. lessons/order.py computes it. */
export interface Outcome {
  order: number[];
  /** Local MAP's cluster for each stimulus, in that order. */
  clusters: number[];
  /** For each learner, the share of its runs that split on feature 1 or 2. */
  shares: number[];
  runs: number;
}

/** The dashboard, which can run the learners. A file has none. */
export interface Server {
  run(order: number[]): Promise<Outcome>;
}

/** What a lesson shows before the prediction, if anything, and after it. */
export interface Pictures {
  before?: Element;
  after: Element;
}
