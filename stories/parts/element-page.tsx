import { ArgTypes, Controls, Description, Primary, Stories, Title, useOf } from '@storybook/addon-docs/blocks';

/** The page of an element. Where its first story's controls are not its props, those have a table of their own. */
export function ElementPage() {
  const { story } = useOf('story', ['story']);
  return (
    <>
      <Title />
      <Description of="story" />
      <Primary />
      <Controls />
      {!story.parameters.takesProps && (
        <>
          <h2>Props</h2>
          <ArgTypes />
        </>
      )}
      <Stories includePrimary={false} />
    </>
  );
}
