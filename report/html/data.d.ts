// The data that data.go puts in the page.

export interface Page {
  totals: {
    loops: number;
    verdicts: number;
    failed: number;
    outcomes: Partial<Record<Grade, number>>;
    causes: Cause[] | null;
  };
  headline: string;
  filter?: string;
  grades: Grade[];
  run?: string;
  notes?: string[];
  errors?: string[];
  files?: { name: string; text: string }[];
  loops?: Row[];
  changes?: Change[];
  compared: boolean;
  limits?: string[];
  explanations: Record<string, string>;
}

type Grade = "done" | "partly" | "refused" | "neutral";

interface Cause {
  name: string;
  loops: number;
}

export interface Identity {
  file: number;
  loop: string;
  target: string;
}

interface Row extends Identity {
  digest?: string;
  line: number;
  column: number;
  function: string;
  grade: Grade;
  summary: string;
  trip: string;
  profile?: { hotness: number; averageTrip: number };
  time?: { self: number; share: number; text: string; place: string };
  causes?: string[];
  rules?: string[];
  alarmed?: boolean;
  fixes?: { text: string; diffs?: string[] }[];
  story: { Title: string; Text: string; Items: string[] | null }[];
}

interface Change extends Identity {
  line: number;
  function: string;
  label: string;
  direction: string;
  message: string;
  before: string;
}
