import type { VNode } from "preact";
import { get } from "../lib/api";
import { useQuery } from "../lib/useQuery";
import { percent, shorten } from "../lib/words";
import { Section } from "../parts/Section";

interface Report {
  tool: string;
  calls: number;
  success_rate: number;
  mean_duration_ms: number;
  errors: Record<string, number>;
}

export function Tools(): VNode {
  const tools = useQuery(() => get<{ tools: Report[] }>("/v1/tools"), "", ["tick", "memory"]).data?.tools;
  return (
    <Section title="Tool performance">
      {tools?.length === 0 && <p class="muted">No assistant has recorded a tool call.</p>}
      {!!tools?.length && (
        <table>
          <thead>
            <tr>
              {["Tool", "Calls", "Succeeded", "Mean"].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tools.map((report) => {
              const [commonest] = Object.entries(report.errors).sort((a, b) => b[1] - a[1]);
              return (
                <tr key={report.tool}>
                  <td>
                    <bdi>{report.tool}</bdi>
                    {commonest && (
                      <p class="muted small">
                        {commonest[1]}× {shorten(commonest[0], 90)}
                      </p>
                    )}
                  </td>
                  <td>{report.calls.toLocaleString()}</td>
                  <td>{percent(report.success_rate)}</td>
                  <td>{Math.round(report.mean_duration_ms).toLocaleString()} ms</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
    </Section>
  );
}
