// The data that html.go puts in the page.

export interface Page {
  totals: { loops: number; files: number; outcomes: Partial<Record<Grade, number>>; causes: Cause[] | null };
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

interface Row {
  file: number;
  line: number;
  function: string;
  grade: Grade;
  summary: string;
  trip: string;
  profile?: { hotness: number; averageTrip: number };
  time?: { self: number; share: number; text: string };
  causes?: string[];
  story: { Title: string; Text: string; Items: string[] | null }[];
}

interface Change {
  source: number;
  file: string;
  line: number;
  function: string;
  target: string;
  direction: string;
  message: string;
  before: string;
}
