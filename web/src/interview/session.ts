export interface Question {
  id: string;
  text: string;
  answered: boolean;
  answer: { id: string; content: string; sensitive: boolean }[];
}

export interface Session {
  id: string;
  title: string;
  description: string;
  questions: Question[];
  answered: number;
  position: number;
}
