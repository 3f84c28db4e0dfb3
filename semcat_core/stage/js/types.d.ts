// What Python sends. stage/recording.py makes all of it.

export type Integers = Uint8Array | Uint16Array | Int32Array;

export interface Panel {
  label: string;
  title: string;
  colour: string;
  batch: boolean;
}

export interface Metric {
  key: string;
  title: string;
  description: string;
  /** Whether it compares with the gold standard. If not, it is a count or a variance. */
  score: boolean;
  gold: number | null;
}

/** The times of a dated run. stage/times.py makes it. */
export interface Clock {
  title: string;
  /** What stands before a time, as in "year 1990". It is empty for an age in months. */
  name: string;
  /** Whether a time is that by which a chronological run has read as many documents. */
  isEquivalent: boolean;
  /** The last position of each stretch of documents that share a time, and that time. */
  ends: number[];
  times: (number | null)[];
}

/** Where each learner would put a word that it is only asked about. */
export interface Ghost {
  word: string;
  /** The text as the learners hear it, and its words that they do not know. */
  heard: string;
  unknown: string[];
  position: number;
  panels: ({ chosen: number; candidates: { identity: number; percent: number }[] } | null)[];
}

export interface Header {
  length: number;
  clock: Clock | null;
  words: string[];
  contextWords: string[];
  /** Each word's x and y, from 0 to 1. */
  homes: Float32Array;
  /** Each word's most typical gold class, or -1. */
  wordClasses: Integers;
  classes: { name: string; words: Integers }[];
  panels: Panel[];
  metrics: Metric[];
}

/** One learner's frames in a chunk. */
export interface Frames {
  /** How many moves each frame has, and then the moves. */
  counts: Integers;
  words: Integers;
  identities: Integers;
  /** For each frame, three candidates with their percentages, and the one that was chosen. */
  likeliest: Integers;
  percents: Integers;
  chosen: Integers;
  /** At the chunk's end: each word's place in its category, and the user's names by identity. */
  ranks: Integers;
  given: Record<string, string>;
  scores: [number, Scores][];
}

export type Scores = Record<string, number>;

export interface Landmark {
  position: number;
  panel: number;
  kind: string;
  sentence: string;
  words: number[];
}

/** A title, and a sentence in three pieces of which the second is the target. */
export type Source = [string, string, string, string];

export interface Chunk {
  index: number;
  start: number;
  /** The distance of each frame from the one before. */
  steps: Integers;
  targets: Integers;
  lengths: Integers;
  before: Integers;
  contexts: Integers;
  sources: (Source | null)[] | null;
  /** Null for a batch learner. */
  panels: (Frames | null)[];
  landmarks: Landmark[];
}

export interface Reasons {
  votes: boolean;
  /** The kind (target, context or neighbour) and the word of each, the strongest first. */
  parts: [string, string][];
}

/** What is too costly to record for every document. */
export interface CloseUp {
  position: number;
  source: Source | null;
  reasons: (Reasons | null)[];
}

/** Exact figures at one document. */
export interface Moment {
  position: number;
  panels: {
    categories: Record<string, [number, string]>;
    scores: Scores;
    identities: number[];
  }[];
}

export interface Chapter {
  position: number;
  caption: string;
}

/** A whole recording, or the next part of one. */
export interface Delivery {
  header?: Header;
  chunks?: Chunk[];
  closeUps?: CloseUp[];
  moments?: Moment[];
}

/** A recording that stands alone. */
export interface Whole extends Delivery {
  header: Header;
  position: number;
  chapters: Chapter[];
}

/** Where the recording that ships with SemCat is, and the user's names by chunk and panel. */
export interface Stored {
  address: string;
  given: Record<string, string>[][] | null;
}

/** Names a run with the user's names for its categories, and says if its frames are stored. */
export interface FilmKey {
  film: string;
  stored: Stored | null;
}

/** What an address asks the stage to point at. Each is a text from the address, or empty. */
export interface Cue {
  goldClass: string;
  /** A word whose island is picked, in the map of this learner or else in the first. */
  island: string;
  learner: string;
  follow: string;
  /** If not empty, the document is played as a scene. */
  scene: string;
}

/** One look at the graph. stage/graph.py makes it. */
export interface GraphScene {
  panel: number;
  position: number;
  title: string;
  headline: string;
  /** The classes of a replay, in place of the run's own. */
  classes: number[] | null;
  titles: Record<string, string>;
  /** What gives the colours, if the classes do not: each word's key, and each key's title. */
  colouring: { name: string; keys: number[]; titles: [number, string][] } | null;
  /** A key's colour is at its remainder by the length of this. */
  palette: string[];
  /** The words that pass the filters, or null for all. */
  shown: number[] | null;
  edges: [number, number, number][];
  mentions: number[];
  degrees: number[];
  word: number | null;
  /** Each word's x and y around the chosen one, in place of islands. */
  rings: number[] | null;
}
