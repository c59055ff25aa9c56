import { useCallback, useEffect, useRef } from "preact/hooks";
import { allGames } from "../../state/games";
import { listWays, showWay, type Watch } from "../api";
import { Warnings } from "../kit/Asking";
import { Heading, Section, Select } from "../kit/controls";
import { useFresh } from "../kit/fresh";
import { JobControl, useJob, useDebounced } from "../kit/Job";
import { Upload } from "../kit/upload";
import { may } from "../staff";
import { Aside } from "./Aside";
import { checkSize, chooseGame, edit, lookAt, replaceWith, requestOf, shownOn, useDesk, type Draft } from "./draft";
import { Editor } from "./Editor";
import { Install } from "./Install";
import { DealersSheet } from "./PrintedSheet";
import { Study } from "./Study";
import { TestDealers } from "./TestDealers";

export function Ways() {
  const way = shownOn(useDesk());
  const { game } = way;
  const known = useFresh(useCallback(() => listWays(game), [game])).value?.ways ?? [];
  const isBlank = "text" in way && !way.text.trim();
  const isTyping = useDebounced(way) !== way && "text" in way;
  const reading = useJob(
    useCallback(async (watch: Watch) => showWay({ way: requestOf(way) }, watch), [way]),
    !isBlank && !isTyping,
  );
  const shown = reading.value;
  // A file that has just been uploaded chooses its own game.
  const uploaded = useRef<Draft>(undefined);
  useEffect(() => {
    if (way === uploaded.current && shown?.game && shown.game !== game) chooseGame(shown.game);
  }, [way, game, shown]);
  const text = "text" in way ? way.text : (shown?.text ?? "");

  return (
    <>
      <Heading title="House ways" />
      <Section title="The way">
        <div class="row">
          <Select
            label="Game"
            value={game}
            choices={allGames().flatMap(({ name, title, options }) =>
              options.some(({ key }) => key === "way") ? [[name, title]] : [],
            )}
            onChange={chooseGame}
          />
          <Select
            label="Start from"
            value={"name" in way ? way.name : ""}
            choices={[
              ["", "Your own text"],
              ...known.map(({ name, installed }): [string, string] => [name, installed ? `${name} (installed)` : name]),
            ]}
            onChange={lookAt}
          />
          <Upload
            label="Upload a file"
            value={"file" in way ? way : undefined}
            checkSize={checkSize}
            onChange={(upload) => {
              uploaded.current = { game, ...upload };
              replaceWith(uploaded.current);
            }}
          />
        </div>
        <Editor text={text} fault={shown?.fault} onChange={edit} />
        {!isBlank && !isTyping && <JobControl job={reading} verb="Read the way" />}
        {shown && !shown.fault && (
          <p class="verdict" role="status">
            <strong>{shown.name}</strong> sets every holding. {shown.description}
          </p>
        )}
        <Warnings warnings={shown?.warnings ?? []} />
        <Aside />
      </Section>
      <Study game={game} way={shown && !shown.fault ? way : undefined} isSlow={shown?.reviewIsSlow} key={game} />
      {shown && !shown.fault && (
        <>
          {may("operate") && !("name" in way) && <Install game={game} text={text} shown={shown} known={known} />}
          <DealersSheet way={way} name={shown.name} usual={shown.sheetHtml} />
          <TestDealers game={game} way={"name" in way ? way.name : undefined} />
        </>
      )}
    </>
  );
}
